"""More ways to run an agent and to help its model. None is loaded until it is used."""
