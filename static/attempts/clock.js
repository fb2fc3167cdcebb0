// An exam's countdown. It counts from what the server says is left, and never reads this device's clock.
(() => {
  const clock = () => document.querySelector("[data-clock]");
  if (!clock()) return;
  const ASK_EVERY = 30_000;
  const WARNINGS = [300, 60];
  const { clock: clockUrl, over } = clock().dataset;
  const speaker = site.speaker("alert");
  let [end, asked, before] = [0, performance.now(), 0];

  function set(seconds) {
    end = performance.now() + seconds * 1000;
    draw();
  }

  function draw() {
    const left = Math.max(Math.floor((end - performance.now()) / 1000), 0);
    const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
    const two = (number) => String(number).padStart(2, "0");
    const shown = clock();
    if (!shown) return;
    shown.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)} left`;
    shown.classList.toggle("closing", left < WARNINGS[0]);
    shown.classList.toggle("last-seconds", left < 10);
    const passed = WARNINGS.findLast((warning) => left <= warning && warning < before);
    if (passed) speaker.textContent = passed === 60 ? "One minute left." : `${passed / 60} minutes left.`;
    before = left;
  }

  async function ask() {
    asked = performance.now();
    const reply = await fetch(clockUrl).then((response) => response.json()).catch(() => null);
    if (reply?.seconds === 0) location.assign(over);
    else if (reply) set(reply.seconds);
  }

  setInterval(() => {
    draw();
    if (performance.now() - asked > (performance.now() > end ? 2000 : ASK_EVERY)) ask();
  }, 250);
  // A sleeping laptop's timers stop.
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  document.addEventListener("htmx:afterSwap", draw);
  set(Number(clock().dataset.seconds));
})();
