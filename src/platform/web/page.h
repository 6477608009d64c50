// What the page does for the program, in web/player/. Texts are UTF-8, ended by a NUL.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define FOR_PAGE __attribute__((used))

enum { PAGE_MISSING = -1 };

// files.ts. A version is 0 for no file, and is never given to other content.
FROM_PAGE(fileVersion) uint32_t page_file_version(const char *path);
FROM_PAGE(fileSize) size_t page_file_size(const char *path);
FROM_PAGE(fileRead) void page_file_read(const char *path, char *bytes);
FROM_PAGE(fileInOtherCase) bool page_file_in_other_case(const char *path, char *name, size_t room);
FROM_PAGE(filesAreWritable) bool page_files_are_writable(void);
FROM_PAGE(fileWrite) void page_file_write(const char *path, const void *bytes, size_t size);

// values.ts
FROM_PAGE(valuesSize) int page_values_size(const char *key); // or PAGE_MISSING
FROM_PAGE(valuesRead) size_t page_values_read(const char *key, char *bytes, size_t room);
FROM_PAGE(valuesWrite) bool page_values_write(const char *key, const char *bytes, size_t size);
FROM_PAGE(valuesRemove) void page_values_remove(const char *key);
// The first key that sorts after `key`, in its place.
FROM_PAGE(valuesNextKey) bool page_values_next_key(char *key, size_t room);

// text.ts. Text comes as code points. What is given stays with the page until it is taken.
FROM_PAGE(textIsRightToLeft) bool page_text_is_right_to_left(const uint32_t *text, size_t count);
FROM_PAGE(textAddFace) int page_text_add_face(const char *bytes, size_t size);
FROM_PAGE(textRemoveFace) void page_text_remove_face(int face);
FROM_PAGE(textFaceIsReady) bool page_text_face_is_ready(int face);
FROM_PAGE(textTakeRefusal) bool page_text_take_refusal(void);
FROM_PAGE(textShape)
size_t page_text_shape(int face, bool right_to_left, const uint32_t *text, size_t count,
                       float *width);
FROM_PAGE(textTakeGlyphs) void page_text_take_glyphs(void *glyphs);
FROM_PAGE(textDraw)
void page_text_draw(uint32_t glyph, float width, float height, float shift, int box[4]);
FROM_PAGE(textTakeCoverage) void page_text_take_coverage(uint8_t *coverage);
FROM_PAGE(textBoundary)
size_t page_text_boundary(bool of_line, const uint32_t *text, size_t count, size_t at);

// sound_files.ts. It finds a file by its content, and gives its frames, channels and rate. Reading
// is from the one that was last opened.
FROM_PAGE(soundOpen) bool page_sound_open(const uint8_t *bytes, size_t size, int facts[3]);
FROM_PAGE(soundRead) size_t page_sound_read(size_t first, float *values, size_t frames);

// speakers.ts, as in audio/speakers.h
FROM_PAGE(speakersState) int page_speakers_state(void);
FROM_PAGE(speakersClose) void page_speakers_close(void);
FROM_PAGE(speakersClock) double page_speakers_clock(void);
FROM_PAGE(speakersRest) void page_speakers_rest(bool rests);
FROM_PAGE(speakersLoad)
bool page_speakers_load(int clip, const int16_t *values, size_t frames, int sides);
FROM_PAGE(speakersUnload) void page_speakers_unload(int clip);
FROM_PAGE(speakersStart)
void page_speakers_start(int channel, int clip, size_t frame, bool loops, float gain, float pan,
                         float speed);
FROM_PAGE(speakersAdjust)
void page_speakers_adjust(int channel, float gain, float pan, float speed);
FROM_PAGE(speakersStop) void page_speakers_stop(int channel);

// run.ts
FROM_PAGE(size) void page_size(int sizes[4]);
FROM_PAGE(isVisible) bool page_is_visible(void);
FROM_PAGE(isQuiet) bool page_is_quiet(void);
// It is also true just once in a load that the page wants stopped: see blocking_loads.ts.
FROM_PAGE(isClosing) bool page_is_closing(void);
FROM_PAGE(setTitle) void page_set_title(const char *title);
// Where the browser can suspend the program, lets the page handle its events.
FROM_PAGE(mustYield) bool page_must_yield(void);
FROM_PAGE(yield) void page_yield(void);

// gamepads.ts. The first gives how many there are, and the second the buttons of one of those.
FROM_PAGE(gamepadsLook) int page_gamepads_look(bool uses);
FROM_PAGE(gamepadRead) uint32_t page_gamepad_read(int place, float *axes);

// mouse_lock.ts
FROM_PAGE(lockMouse) void page_lock_mouse(bool locks);

// console.ts
FROM_PAGE(report)
void page_report(bool is_fault, const char *file, int line, const char *message, const char *trace);
FROM_PAGE(loadBegan) void page_load_began(void);
FROM_PAGE(loadShown) void page_load_shown(void);
