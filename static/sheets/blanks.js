// The blanks: how each is read, Enter to move on, and the result told to screen readers.
(() => {
  const echoUrl = document.currentScript.dataset.echo;
  const TEXT = ".sheet .answer > input";
  const PAUSE = 150;
  // Half-typed arithmetic is unreadable, so a complaint waits until the typing has stopped.
  const PATIENCE = 1200;
  const timers = new WeakMap();
  const speaker = site.speaker("status");

  function later(input, delay, action) {
    clearTimeout(timers.get(input));
    timers.set(input, setTimeout(action, delay));
  }

  function show(input, { readable, echo }) {
    const under = input.parentElement.querySelector(".under");
    under.querySelector(".echo")?.remove();
    if (readable) input.removeAttribute("aria-invalid");
    else input.setAttribute("aria-invalid", "true");
    if (!echo || echo === input.value.trim()) return;
    under.append(Object.assign(document.createElement("span"), { className: "echo", textContent: echo }));
    if (!readable) speaker.textContent = `${input.ariaLabel}: ${echo}`;
  }

  async function read(input) {
    const text = input.value.trim();
    if (!text) return show(input, { readable: true });
    const { arithmetic } = input.closest(".sheet").querySelector("[data-arithmetic]").dataset;
    const query = new URLSearchParams({ text: text.slice(0, 500), arithmetic });
    // With no connection there is no echo; the answer itself is unaffected.
    const reading = await fetch(`${echoUrl}?${query}`).then((reply) => reply.json()).catch(() => null);
    if (input.value.trim() !== text) return;
    if (!reading) show(input, { readable: true });
    else later(input, reading.readable ? 0 : PATIENCE, () => show(input, reading));
  }

  document.addEventListener("input", ({ target }) => {
    const answer = target.closest?.(".sheet .answer");
    if (!answer) return;
    answer.className = "answer";
    answer.querySelector(".verdict")?.remove();
    document.getElementById(`note-${target.name}`)?.classList.add("outdated");
    if (target.matches(TEXT)) later(target, PAUSE, () => read(target));
    if (target.type === "checkbox" && target.checked) {
      const contrary = "none" in target.dataset ? ":not([data-none])" : "[data-none]";
      for (const box of answer.querySelectorAll(`input${contrary}`)) box.checked = false;
    }
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(TEXT) && target.value && !target.ariaInvalid) read(target);
  });

  document.addEventListener("keydown", (event) => {
    const answer = event.key === "Enter" && !event.isComposing && event.target.matches(".sheet .answer input") && event.target.closest(".answer");
    if (!answer) return;
    event.preventDefault();
    const check = answer.querySelector(".check-step");
    if (check && event.target.value && !answer.matches(".marked")) return check.click();
    const open = [...answer.closest(".sheet").querySelectorAll(".answer")];
    const fields = open.slice(open.indexOf(answer) + 1).map((next) => next.querySelector("input:not([readonly], :disabled)"));
    fields.find(Boolean)?.focus();
  });

  function arrived(root, swapped) {
    // Enter checks a step, so Tab can go straight from blank to blank.
    for (const button of root.querySelectorAll(".check-step")) button.tabIndex = -1;
    // A formula that scrolls has to be within reach of the keyboard.
    for (const maths of root.querySelectorAll(".maths")) if (maths.scrollWidth > maths.clientWidth) maths.tabIndex = 0;
    // On a phone, the hint or the chart just asked for may arrive below the screen.
    requestAnimationFrame(() => root.querySelector("[data-newest], .own-figure:focus-within")?.scrollIntoView({ block: "nearest" }));
    const news = root.querySelector("[data-announce]")?.textContent;
    if (!swapped || !news) return;
    speaker.textContent = "";
    setTimeout(() => (speaker.textContent = news), 100);
  }

  document.addEventListener("htmx:afterSettle", ({ target }) => arrived(target, true));
  arrived(document, false);
})();
