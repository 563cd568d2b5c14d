// Package gtm holds the kinds of BIG-IP DNS: data centres, servers, monitors, pools
// and wide IPs. The device must have the module gtm provisioned. Give [Kinds] to the
// client in [bigip.Config.Kinds].
//
// Pools and wide IPs have a kind for each type of record, since a name may be in use
// once for each.
package gtm
