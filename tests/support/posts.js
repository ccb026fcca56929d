// Watches a page's POSTs. `postAnswered` settles when the latest one's answer has been shown.
const open = XMLHttpRequest.prototype.open;

XMLHttpRequest.prototype.open = function (method, url, ...rest) {
  if (method.toUpperCase() !== "GET") {
    // htmx logs every aborted request alike. A GET that a newer one replaces is in order, but this may be a lost move.
    this.addEventListener("abort", () => console.error(`${method} ${url} was aborted`));
    window.postAnswered = new Promise((resolve) => this.addEventListener("loadend", () => resolve()));
  }
  return open.call(this, method, url, ...rest);
};
