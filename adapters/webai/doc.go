// Package webai asks ChatGPT, Gemini and Grok through the user's own signed-in browser. There is one flow. All that differs
// between the sites is in their vendor files.
//
// A prompt is recorded before the button is pressed, and counts as sent once the page shows it or starts answering. A new
// conversation has no turns to try the selectors on, so a gateway first opens the account's latest one, once. On an account
// with no history there is no telling.
//
// An answer has ended when the page is not busy, its turn has the controls of a finished one, and its text has stood still.
// On Grok, which has no such controls, the stop button must have come and gone. Failing those, silence ends it. If the tab
// never showed that it was busy, it is reloaded to confirm the text, and the answer is marked partial.
//
// A linked zip is dropped if it has a path that leads outside it, a link, or over 1 GB unpacked. Files go inline if they
// fit the provider's budget, at 3 bytes a token, and else as one upload.
package webai
