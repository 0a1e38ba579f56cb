"""What Colab has of the libraries that a notebook loads.

From `pip-freeze.txt` in github.com/googlecolab/backend-info, as it was in October 2026.
"""

# Colab's is 3.13, and some of these versions have no wheel for a later one.
PYTHON = ">=3.11,<3.14"
LIBRARIES = {
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "matplotlib": "3.10.0",
    "mpmath": "1.3.0",
    "numpy": "2.1.3",
    "pandas": "2.2.3",
    "pillow": "11.3.0",
    "pyparsing": "3.3.3",
    "scikit-learn": "1.6.1",
    "scipy": "1.16.3",
    "tqdm": "4.67.3",
}
LACKING = {"python-flint"}
