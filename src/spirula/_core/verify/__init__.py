"""The differential test of two modules: `driver` runs both on made-up inputs, and `comparison` judges what they did."""
