// Package messagerouting holds the profiles, routes, peers and transports that route
// Diameter, MQTT, SIP and generic messages. Give [Kinds] to the client in
// [bigip.Config.Kinds].
package messagerouting
