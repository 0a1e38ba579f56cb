"""The steps that make raw features fit for a linear rule, to be learnt from training rows alone."""

from typing import Any

import numpy as np

MOST_WORDS = 2000


def preparation(points: Any) -> Any:
    """A scikit-learn transformer for points of this form. It has learnt nothing from them.

    For a table it fills each gap with the mean, drops the features that never vary, and scales the
    rest to mean 0 and variance 1. So a category that the training rows lack plays no part. For
    texts it weighs the 2,000 commonest words by tf–idf. Put it in a pipeline before your model.

    Examples:
        >>> training = [[1, 0, 10], [3, 0, 30]]
        >>> preparation(training).fit(training).transform([[4, 1, np.nan]]).tolist()
        [[2.0, 0.0]]
    """
    # Imported here so that `import pacnotes` stays light.
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.feature_selection import VarianceThreshold
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if np.asarray(points, dtype=object).ndim == 1:
        return TfidfVectorizer(max_features=MOST_WORDS)
    return make_pipeline(
        SimpleImputer(keep_empty_features=True), VarianceThreshold(), StandardScaler()
    )
