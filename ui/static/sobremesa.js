// Only what a browser alone can do. The rules, and everything about a match, stay in Python.
import "./device.js";
import "./tiles.js";

document.documentElement.lang = document.querySelector("meta[name=language]").content;
