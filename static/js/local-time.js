// A first page is rendered before the browser has reported its time zone.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const time of document.querySelectorAll("time[data-zone]")) {
  if (time.dataset.zone === zone) continue;
  const moment = new Date(time.dateTime);
  // Swedish writes a date as the server does.
  const clock = moment.toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  const parts = new Intl.DateTimeFormat("en", { timeZoneName: "short" }).formatToParts(moment);
  time.textContent = `${clock} ${parts.find(({ type }) => type === "timeZoneName").value}`;
}
