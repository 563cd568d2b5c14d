// Package vendorconfig holds what the Config of every vendor does alike: naming
// its host, reporting a missing setting, and printing itself without its secrets.
package vendorconfig

import (
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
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

// List splits the value of an environment variable at commas and spaces.
func List(value string) []string { return strings.Fields(strings.ReplaceAll(value, ",", " ")) }

// Addresses joins a Config's URL and URLs, each once: the first, and its peers.
func Addresses(address string, more []string) (first string, peers []string) {
	for _, next := range append([]string{address}, more...) {
		if next = strings.TrimRight(strings.TrimSpace(next), "/"); first == "" {
			first = next
		} else if next != "" && next != first && !slices.Contains(peers, next) {
			peers = append(peers, next)
		}
	}
	return first, peers
}

// Credentials gives a Config's callback, or else one that answers with its fixed
// user name and password.
func Credentials(callback func(context.Context) (transport.Credentials, error), username, password string) func(context.Context) (transport.Credentials, error) {
	if callback != nil {
		return callback
	}
	return func(context.Context) (transport.Credentials, error) {
		return transport.Credentials{Username: username, Password: password}, nil
	}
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
