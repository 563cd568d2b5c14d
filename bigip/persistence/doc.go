// Package persistence holds the types of persistence profile that package bigip
// lacks. Give [Kinds] to the client in [bigip.Config.Kinds].
package persistence
