// htmx logs every aborted request alike. A GET that a newer one replaces is in order, but a POST may be a lost move.
const open = XMLHttpRequest.prototype.open;

XMLHttpRequest.prototype.open = function (method, url, ...rest) {
  if (method.toUpperCase() !== "GET") {
    this.addEventListener("abort", () => console.error(`${method} ${url} was aborted`));
  }
  return open.call(this, method, url, ...rest);
};
