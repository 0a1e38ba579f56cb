"""A page's TeX: drawn as MathML, and read as arithmetic. A notebook can import the reader."""
