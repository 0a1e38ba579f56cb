"""What is made from the course: HTML, the search index, notebooks and paper."""
