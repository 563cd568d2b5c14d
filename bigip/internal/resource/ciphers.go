package resource

import (
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// ChooseCiphers completes an SSL profile's two ways to choose ciphers: giving one
// clears the other, as the device wants both changed together.
func ChooseCiphers(ciphers, group *string) (chosenCiphers, chosenGroup *string) {
	if codec.ValueOf(group) != "" && ciphers == nil {
		ciphers = new("")
	}
	if codec.ValueOf(ciphers) != "" && group == nil {
		group = new("")
	}
	return ciphers, group
}

// CheckCiphers refuses an SSL profile that chooses its ciphers in both ways.
func CheckCiphers(ciphers, group *string) error {
	if codec.ValueOf(ciphers) != "" && codec.ValueOf(group) != "" {
		return reconcile.Invalid("ciphers", "cannot be given together with cipherGroup")
	}
	return nil
}
