// The box for walk-ins holds one line, so a pasted list goes to the page that shows it whole.

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (!event.target.matches("#walk-in [name=name]") || !/\S\s*[\r\n]\s*\S/.test(text)) return;
  event.preventDefault();
  const { form } = event.target;
  form.elements.list.value = text;
  form.submit();
  form.elements.list.value = "";
});
