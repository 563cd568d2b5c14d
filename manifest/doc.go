// Package manifest reads and writes lists of objects as YAML or JSON. It learns
// kinds and fields from a [reconcile.Target], so it works for any vendor.
//
//	version: 2
//	vendor: netscaler
//	owner: shop
//	objects:
//	  - {kind: server, name: web1, ipaddress: 192.0.2.1}
//	  - kind: servicegroup
//	    name: shop
//	    servicetype: HTTP
//	    members: [{server: web1, port: 80}]
//	    lifecycle: {retain: true}
//
// A field has its JSON name, and its Go type decides how a value is read: "80"
// is a number for an int, and 80 is text for a string. A [time.Duration] is
// written 60s, or as a number in the vendor's unit, and a type with MarshalText
// and UnmarshalText is text. An element of a list may be its key alone, as in
// "web1:80". Null is the same as leaving a field out. The block lifecycle holds
// the wrappers: absent, retain, ignore, resend, allow, after, reset, contribute,
// renamedFrom and rollout.
//
// Version 2 takes variables, as ${{ name }}, and is planned by stricter rules, so
// get its reconciler from [Manifest.Reconciler].
//
// A single value may be {env: NAME} or {file: PATH}, if the [Decoder] allows it.
//
// The format is stable: a manifest that loads today loads in every later
// release. docs/manifests.md describes it in full.
package manifest
