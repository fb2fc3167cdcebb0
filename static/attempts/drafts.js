// Saves each changed blank to the server. Until the server has it, it also waits in this browser's storage,
// which outlives a closed tab, a lost connection and an expired sign-in.
(() => {
  const { drafts: prefix, signIn } = document.currentScript.dataset;
  const PAUSE = 700;
  const RETRY = 3000;
  const SAVING = "Saving…";
  const KEPT = "Your answers are kept in this browser.";
  const form = () => document.querySelector("form[data-draft]");
  // By a draft's address: {slot: {text, earlier}}. `earlier` is every value that the text may replace.
  const memory = new Map();
  let known = {};
  let [timer, saving, submitting, unsettled] = [null, null, false, false];

  function waiting(url) {
    try {
      return memory.get(url) ?? JSON.parse(localStorage.getItem(url)) ?? {};
    } catch {
      return {};
    }
  }

  function revise(url, change) {
    const entries = waiting(url);
    change(entries);
    try {
      if (Object.keys(entries).length) localStorage.setItem(url, JSON.stringify(entries));
      else localStorage.removeItem(url);
    } catch {
      memory.set(url, entries); // Storage can be full, or barred inside another site's frame.
    }
  }

  const fields = () => [...form().querySelectorAll(".answer input, textarea")];
  const named = (slot) => fields().filter(({ name }) => name === slot);
  const isBox = ({ type }) => type === "radio" || type === "checkbox";
  const slots = () => [...new Set(fields().map(({ name }) => name))];
  const joined = (slot, checked, value) => named(slot).filter((field) => !isBox(field) || field[checked]).map((field) => field[value]).join("\n").trim();
  const read = (slot) => joined(slot, "checked", "value");
  const asServed = (slot) => joined(slot, "defaultChecked", "defaultValue");

  function write(slot, text) {
    const found = named(slot);
    if (!found.length || read(slot) === text) return;
    for (const field of found) {
      if (isBox(field)) field.checked = field.value === text || text.split("\n").includes(field.value);
      else field.value = text;
    }
    found[0].dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "restored" }));
  }

  function say(message, trouble = false, link = null) {
    unsettled = trouble || message === SAVING;
    const status = document.getElementById("draft-status");
    if (!status || status.firstChild?.data === `${message} `) return;
    // Routine saves are for the eye only: a screen reader would talk over every pause in typing.
    status.ariaLive = trouble ? "polite" : "off";
    status.classList.toggle("trouble", trouble);
    status.replaceChildren(`${message} `);
    if (link) status.append(Object.assign(document.createElement("a"), link));
  }

  async function post(url, changes) {
    const token = site.csrfToken() ?? document.querySelector("[name=csrfmiddlewaretoken]").value;
    const reply = await fetch(url, {
      method: "POST",
      headers: { "HX-Request": "true", "X-CSRFToken": token },
      body: new URLSearchParams(changes),
      keepalive: true,
      signal: AbortSignal.timeout(10_000),
    });
    if (!reply.ok) throw Object.assign(new Error(await reply.text()), { status: reply.status });
    return reply.json();
  }

  async function send(url) {
    const sent = Object.entries(waiting(url)).map(([slot, { text }]) => [slot, text]);
    revise(url, (entries) => sent.forEach(([slot, text]) => entries[slot].earlier.includes(text) || entries[slot].earlier.push(text)));
    const draft = await post(url, sent);
    revise(url, (entries) => sent.forEach(([slot, text]) => entries[slot]?.text === text && delete entries[slot]));
    return draft;
  }

  // What has waited here must not undo an answer given since on another device.
  function dropOvertaken(url, draft) {
    const dropped = [];
    revise(url, (entries) => {
      for (const [slot, { text, earlier }] of Object.entries(entries)) {
        if (!draft[slot] || draft[slot] === text || earlier.includes(draft[slot])) continue;
        dropped.push(text);
        delete entries[slot];
      }
    });
    return dropped.filter(Boolean);
  }

  function show(url) {
    const entries = waiting(url);
    for (const slot of slots()) write(slot, entries[slot]?.text ?? known[slot] ?? "");
    return Object.keys(entries).length > 0;
  }

  function complain({ status, message }) {
    if (status === 404) return say("Not saved: this sheet has closed or changed.", true, { href: location.pathname, textContent: "Reload" });
    if (status === 400) return say(`Not saved. ${message}`, true);
    const href = `${signIn}?next=${encodeURIComponent(location.pathname)}`;
    if (status === 401 || status === 403) say(`You are signed out. ${KEPT}`, true, { href, textContent: "Sign in again" });
    else say(`Not saved yet: trying again. ${KEPT}`, true);
    soon(RETRY);
  }

  async function save() {
    clearTimeout(timer);
    timer = null;
    const [sheet, url] = [form(), form()?.dataset.draft];
    if (!url) return;
    if (saving || submitting) return soon(PAUSE / 4);
    const changed = Object.keys(waiting(url)).length > 0;
    saving = send(url);
    try {
      const draft = await saving;
      if (sheet !== form() || submitting) return;
      known = draft;
      if (show(url)) soon(PAUSE);
      else if (changed || unsettled) say("✓ Draft saved");
    } catch (error) {
      complain(error);
    } finally {
      saving = null;
    }
  }

  function soon(delay) {
    timer ??= setTimeout(save, document.querySelector(".clock.last-seconds") ? Math.min(delay, 100) : delay);
  }

  function note(slot) {
    revise(form().dataset.draft, (entries) => {
      entries[slot] = { text: read(slot), earlier: entries[slot]?.earlier ?? [known[slot]] };
    });
  }

  function countEmpty() {
    const empty = slots().filter((slot) => !read(slot)).length;
    form().querySelector("[data-empty]").textContent = empty ? `${empty} ${empty > 1 ? "answers are" : "answer is"} still blank.` : "";
  }

  function arrived(loaded) {
    const url = form()?.dataset.draft;
    if (!url) return;
    countEmpty();
    known = Object.fromEntries(slots().map((slot) => [slot, asServed(slot)]));
    // On a slow connection, typing can start before this script does.
    slots().filter((slot) => read(slot) !== known[slot]).forEach(note);
    const dropped = loaded ? dropOvertaken(url, known) : [];
    if (dropped.length) {
      document.getElementById("site-alert").textContent = `Newer answers have replaced these, which this browser had not saved: ${dropped.join("; ")}`;
    }
    say(loaded ? "Answers save as you type" : "✓ Saved");
    if (show(url)) soon(0);
  }

  async function sendOtherSheets() {
    let urls = [];
    try {
      urls = Object.keys(localStorage).filter((url) => url.startsWith(prefix) && url !== form()?.dataset.draft);
    } catch {
      // With storage barred, nothing was left in it.
    }
    await Promise.allSettled(urls.map(async (url) => {
      dropOvertaken(url, await post(url, []));
      await send(url);
    }));
  }

  document.addEventListener("input", ({ target, detail }) => {
    if (!form() || !fields().includes(target)) return;
    countEmpty();
    if (detail === "restored") return;
    note(target.name);
    if (!unsettled) say(SAVING);
    soon(PAUSE);
  });

  document.addEventListener("htmx:beforeRequest", ({ target }) => (submitting ||= target === form()));
  document.addEventListener("htmx:afterRequest", () => (submitting = false));
  document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "work" && arrived(false));

  // Coming back to a tab fetches what was typed in another, and leaving one sends what waits.
  addEventListener("focus", () => soon(0));
  addEventListener("online", save);
  document.addEventListener("visibilitychange", () => {
    const url = form()?.dataset.draft;
    if (!document.hidden) soon(0);
    else if (url && Object.keys(waiting(url)).length) send(url).then(() => soon(0), complain);
  });
  addEventListener("storage", ({ key }) => {
    if (key !== form()?.dataset.draft) return;
    for (const [slot, { text }] of Object.entries(waiting(key))) write(slot, (known[slot] = text));
  });

  document.querySelector("form[data-after-drafts]")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await sendOtherSheets();
    event.target.submit();
  });

  arrived(true);
  sendOtherSheets();
})();
