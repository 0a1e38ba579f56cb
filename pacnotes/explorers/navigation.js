/** Whether the page was reached by a reload, Back or Forward. */
export const isReturn = () =>
  /reload|back/.test(performance.getEntriesByType("navigation")[0]?.type);
