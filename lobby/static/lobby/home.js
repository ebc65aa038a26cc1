// The list of who is online is the same for everybody, so the viewer's own button is hidden here.

const { viewer } = document.getElementById("from-list").dataset;
document.querySelector("link[href$='lobby.css']").sheet.insertRule(`#online-${viewer} .button { visibility: hidden; }`);
