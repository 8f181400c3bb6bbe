"""The history's strings; what a model is, and the messages that it is sent."""
