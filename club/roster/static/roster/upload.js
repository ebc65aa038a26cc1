// Refuses a file that is too large before it is sent.

const input = document.getElementById("roster-file");
input.addEventListener("change", () => {
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  input.reportValidity();
});
