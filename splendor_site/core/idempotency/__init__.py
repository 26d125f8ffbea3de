"""Making a request that is sent twice act once. `forms` and `rest` share one `store`."""
