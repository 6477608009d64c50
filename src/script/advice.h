// Remedies for the habits that people bring from p5, LÖVE, three.js and other languages, which no
// spelling suggestion finds. Each is made to end a message, and is NULL if there is none.
#pragma once

const char *advice_for_global(const char *name);

// `owner` is a class's name, such as "node" or "camera".
const char *advice_for_member(const char *owner, const char *name);

// For Lua's `message` about that line of source.
const char *advice_for_syntax(const char *message, const char *line);
