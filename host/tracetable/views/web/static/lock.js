// Leaves nothing of the teacher's to read after Lock: here, in another tab, or by going back.

const ASK_EVERY = 2000; // milliseconds; a sign-in also ends by itself, and at a restart
const LOCKED = "locked";
const page = document.documentElement;

function leave() {
  document.body.replaceChildren();
  location.reload();
}

async function leaveIfSignedOut() {
  const reply = await fetch("/teacher/signed-in").catch(() => null);
  if (reply?.status === 401) leave();
  return reply?.ok;
}

async function keepAsking() {
  await leaveIfSignedOut();
  setTimeout(keepAsking, ASK_EVERY);
}

setTimeout(keepAsking, ASK_EVERY);

// Other tabs are told once the server has had its say, or their reload might still be let in.
document.querySelector("#lock")?.addEventListener("submit", () => {
  page.hidden = true;
  addEventListener("pagehide", () => localStorage.setItem(LOCKED, String(Math.random())));
});
addEventListener("storage", ({ key }) => key === LOCKED && leave());

// A browser may keep a whole page for its Back button, whatever the page's headers say.
addEventListener("pagehide", () => (page.hidden = true));
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  if (await leaveIfSignedOut()) page.hidden = false;
  else leave();
});
