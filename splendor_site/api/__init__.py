"""The REST API's root URLs and its OpenAPI document. The endpoints live in their apps."""
