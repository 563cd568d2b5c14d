// Package vendorconfig holds what the Config of every vendor does alike: naming
// its host, reporting a missing setting, and printing itself without its secrets.
package vendorconfig

import (
	"fmt"
	"log/slog"
	"net/url"
	"strings"

	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// Host is the host and port of address in lower case, without any credentials
// that it holds. It is empty if address is no URL.
func Host(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}

// Require reports an empty value, with the environment variable that sets it.
func Require(field, variable, value string) error {
	if value == "" {
		return reconcile.Invalid(field, "is required; set %s", variable)
	}
	return nil
}

// CheckSave reports a value that is none of the constants.
func CheckSave(save transport.Save) error {
	if save < transport.SaveAfterWrite || save > transport.SaveNever {
		return reconcile.Invalid("Save", "%d is not a known setting", save)
	}
	return nil
}

// String prints a Config from its LogValue, a group of texts, so that the two
// show the same things.
func String(vendor string, config slog.LogValuer) string {
	var shown []string
	for _, attr := range config.LogValue().Group() {
		shown = append(shown, fmt.Sprintf("%s: %q", attr.Key, attr.Value))
	}
	return vendor + ".Config{" + strings.Join(shown, ", ") + "}"
}
