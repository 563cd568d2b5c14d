// Package network holds VLANs, route domains, self IPs and routes. Give [Kinds] to
// the client in [bigip.Config.Kinds].
//
// Deleting or replacing one of these needs the permission Downtime, and so does a
// change of where its traffic goes. A plan that would change the self IP through
// which the client is connected, or that one's VLAN, is blocked. An export takes
// these kinds only when it names them.
package network
