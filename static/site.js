// For the other scripts, which all run after this one.
const site = {
  // Signing in again in another tab changes the token, so the cookie is fresher than the form.
  csrfToken: () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1],
  // A new element, whose text is spoken by screen readers and not shown.
  speaker: (role) => document.body.appendChild(Object.assign(document.createElement("div"), { className: "visually-hidden", role })),
};

// What every page shares: htmx's CSRF token, a plain message when a request fails, a sign of slow work, and focus on errors.
(() => {
  const alertBox = document.getElementById("site-alert");

  function say(event, message) {
    // A page with its own status line, such as a draft's, marks the element data-quiet.
    if (!event.detail.elt.matches("[data-quiet]")) alertBox.textContent = message;
  }

  function focusErrors(root) {
    root.querySelector?.(".error-summary")?.focus();
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = site.csrfToken();
    if (!token || detail.verb === "get") return;
    detail.headers["X-CSRFToken"] = token;
    detail.formData.delete("csrfmiddlewaretoken");
  });

  document.addEventListener("htmx:responseError", (event) => {
    const { xhr } = event.detail;
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    say(event, plain ? xhr.responseText : "That did not go through. What you typed is still here: try again in a moment.");
  });

  document.addEventListener("htmx:sendError", (event) => {
    say(event, "The server cannot be reached. What you typed is still here: check your connection and try again.");
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.detail.requestConfig.triggeringEvent?.type === "submit") alertBox.textContent = "";
  });
  alertBox.addEventListener("click", () => (alertBox.textContent = ""));
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") alertBox.textContent = "";
  });

  // A button marked data-slow says what the server is doing until the next page comes.
  const busy = document.getElementById("site-busy");
  document.addEventListener("submit", ({ submitter, defaultPrevented }) => {
    const text = submitter?.dataset.slow;
    if (text && !defaultPrevented) busy.replaceChildren(text, Object.assign(document.createElement("progress"), { ariaLabel: text }));
  });
  addEventListener("pageshow", () => busy.replaceChildren());

  document.addEventListener("htmx:afterSettle", ({ target }) => focusErrors(target));
  focusErrors(document);
})();
