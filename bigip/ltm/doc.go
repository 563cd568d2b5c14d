// Package ltm holds traffic policies, virtual addresses, address translation,
// traffic-matching criteria, cipher groups and files. Give [Kinds] to the client in
// [bigip.Config.Kinds].
package ltm
