"""Where each value came from: the user, the persona, a result, a default, a sum or the model."""
