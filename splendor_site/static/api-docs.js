// Starts Swagger UI on the API reference page.
"use strict";

const domNode = document.getElementById("docs");
// Without `validatorUrl: null`, the page would send the document to another host.
SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  deepLinking: true,
  docExpansion: "none", // Collapsed, so that all groups fit on the screen.
  validatorUrl: null,
});
