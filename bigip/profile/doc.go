// Package profile holds the types of local traffic profile that package bigip lacks.
// Give [Kinds] to the client in [bigip.Config.Kinds].
package profile
