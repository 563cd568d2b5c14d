// Package rest is the HTTP layer under every vendor's client. It owns TLS,
// timeouts, retries, logins, limits and redaction, and leaves the vendor its
// paths, its bodies and the meaning of its replies.
//
// # Setting up
//
// A vendor passes [New] a [Config]: the address, the user's transport options,
// which JSON keys and headers are secret, and a function that classifies a
// reply. It authenticates in one of three ways: a fixed Header, a Before hook
// that supplies a bearer token, or a [Session] for a device with logins. The
// example shows the whole of it.
//
// # Sending
//
// [Client.Do] takes a [Request] whose path and query are already escaped (see
// [Escape]) and decodes the reply into Request.Into. The [Outcome] of each
// attempt and the request's [Safety] decide what follows:
//
//	Outcome   ReadOnly        Idempotent          Once
//	Done      success         success             success
//	Refused   error           error               error
//	Busy      repeat          repeat              repeat
//	Expired   log in, repeat  log in, repeat      log in, repeat
//	Unknown   repeat          repeat              outcome unknown
//
// A failure to connect is Busy. A timeout, a dropped connection, and a cut-off,
// oversized or non-JSON success are Unknown. A write that fails after any Unknown
// attempt matches [reconcile.ErrOutcomeUnknown] as well as its last error. A
// refusal is a [*reconcile.DeviceError].
//
// Redirects are errors, and a link in a reply goes through [Client.Link], so no
// request leaves for another host.
//
// # Pairs
//
// With Config.Peers, requests go to the first unit that Config.Active says is active.
// A standby accepts writes, so the unit is asked again before every write, and
// before a read is repeated. If another has taken over, the client turns to that one,
// and the request fails with [reconcile.ErrFailover]. So does every write until
// [Client.Resume], since the new unit may lack what it builds on.
//
// # Waiting
//
// [Client.Await] follows a write that the device finishes in the background,
// [Client.Poll] waits for any other condition, [Client.Repeat] retries work that
// takes several requests, and [Client.Pause] waits out a rate limit. The user's
// retry options pace all four, so a vendor never sleeps by itself, and the
// user's Waiting function hears of any that lasts.
//
// # Secrets
//
// Logs and errors lose the values of secret headers and keys, the login token,
// declared values, raw bodies and PEM private keys, even where the device echoes
// one. Text that a vendor takes from a reply by itself must pass through
// [Reply.Redact].
package rest
