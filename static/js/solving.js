// Keeps a set of index plays being solved while its page waits, and then loads the page again.
const POLL_MS = 700;
const STILL_SOLVING = 202;

const notice = document.getElementById("solving");

async function ask() {
  const answer = await fetch(notice.dataset.url);
  if (answer.status === STILL_SOLVING) {
    notice.querySelector("progress").value = Number(await answer.text());
    setTimeout(tryToAsk, POLL_MS);
  } else if ("stays" in notice.dataset) {
    notice.remove();
  } else {
    location.reload(); // After a refusal too, which the page then puts into words.
  }
}

const tryToAsk = () => ask().catch(() => setTimeout(tryToAsk, POLL_MS));
setTimeout(tryToAsk, POLL_MS);
