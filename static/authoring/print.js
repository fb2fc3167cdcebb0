(() => {
  const button = document.getElementById("print");
  button.hidden = false;
  button.addEventListener("click", () => print());
  addEventListener("beforeprint", () => document.querySelectorAll(".paper details").forEach((part) => (part.open = true)));
})();
