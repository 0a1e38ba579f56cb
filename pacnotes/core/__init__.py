"""What happens: hypotheses, distributions, learners, and the experiments that join them."""
