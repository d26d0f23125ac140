// Package gates decides what a call may do and reach, and what it may show. Gates guards capabilities, secrets and files;
// Guard is the only way out to the network; Redactor keeps secrets out of text. All of them open from the configuration
// alone, and refuse with a *Denial.
//
// # Addresses
//
// Spellings such as 0x7f.1, and IPv4 inside IPv6 (mapped, NAT64, 6to4, Teredo), count as the address that they lead to.
// Behind an upstream proxy the guard checks what a name resolves to locally within 2 s, and passes on a name that does not
// resolve.
//
// # Risky controls
//
// What is judged is what a step would set off: a button, link, option, tab or menu item, the button that Enter stands for,
// a click that a script makes of a key, and "Yes" under a question. A form with a card field is risky. A column's header is
// left alone, and so is a link, tab or option whose name could be a topic, such as "Buy".
//
// # Secrets
//
// Only whole values are recognised, since to redact a part would confirm a guess one letter at a time. For the same reason,
// while there is a secret:
//
//   - a live selector that matches part of an attribute is refused if that attribute holds a secret anywhere on the page;
//   - a read that was cut off loses as many words as a secret has;
//   - a console value that the browser has abbreviated is left out.
//
// A secret is handed to the one document whose origin was checked, as an editing command, since real keys go to whichever
// frame has the focus. Its field is masked in snapshots and screenshots from then on. A sandboxed or data: frame has no
// origin, so it gets none. A password that a step types outright is redacted too, unless it is short or a plain word, and
// so is a proxy's.
//
// Whether a header is sent is decided at each redirect, and a read that goes from https to http loses it. In a browser it
// goes with any visit, and with a page's own requests only if that page is on the secret's sites or on DEV_HOSTS.
//
// # Policy
//
// A bot check, a one-time code or text aimed at an agent calls for review. So does acting on a sign-in. Acting on a risky
// control is blocked unless its gate is open, as is following a link that the guard would refuse. The decision is block for
// a refused page, or for text aimed at an agent beside a sign-in or a risky control; allow with no signal; and else review.
package gates
