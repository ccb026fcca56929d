// Says when a click got no answer, and sends it again on request. It names its step, so it cannot act twice.
const notice = document.getElementById("offline");
let failed;

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { requestConfig: request, successful, xhr } = detail;
  if (successful) notice.hidden = true;
  // A background refresh retries by itself, and a redirect or a reload is already on its way.
  if (successful || request.verb !== "post" || /^hx-(redirect|refresh)/im.test(xhr.getAllResponseHeaders())) return;
  // What is too large for the server stays too large: the plain form gets the page that says so.
  if (xhr.status === 400) return request.elt.submit();
  failed = request;
  notice.hidden = false;
  notice.querySelector("button").focus();
});

notice.querySelector("button").addEventListener("click", () => {
  htmx.ajax("post", failed.path, { values: failed.formData, source: failed.elt.isConnected ? failed.elt : failed.target, target: failed.target });
});
