// Only what a browser alone can do. The rules, and everything about a match, stay in Python.
import "./aim.js";
import "./calls.js";
import "./clock.js";
import "./connection.js";
import "./device.js";
import "./forms.js";
import "./moments.js";
import "./morph.js";
import "./notices.js";
import "./paint.js";
import "./reading.js";
import "./taps.js";
import "./tiles.js";
import "./typing.js";
import "./zoom.js";

document.documentElement.lang = document.querySelector("meta[name=language]").content;
