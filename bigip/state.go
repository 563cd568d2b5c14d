package bigip

import (
	"slices"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

// State is what an administrator has said about a node or a pool member. What the
// monitors say is its Health. A disabled one still takes persistent connections;
// one that is forced offline only finishes those that are open.
type State string

// The values of [State].
const (
	Enabled       State = "enabled"
	Disabled      State = "disabled"
	ForcedOffline State = "forced-offline"
)

// Values lists the known values.
func (State) Values() []string {
	return words(Enabled, Disabled, ForcedOffline)
}

// Health is what the monitors make of a node or a pool member.
type Health string

// The values of [Health].
const (
	HealthUnchecked    Health = "unchecked"
	HealthChecking     Health = "checking"
	HealthUp           Health = "up"
	HealthDown         Health = "down"
	HealthFQDNChecking Health = "fqdn-checking"
	HealthFQDNUp       Health = "fqdn-up"
	HealthFQDNUpNoAddr Health = "fqdn-up-no-addr"
	HealthFQDNDown     Health = "fqdn-down"
)

// Values lists the known values.
func (Health) Values() []string {
	return words(
		HealthUnchecked, HealthChecking, HealthUp, HealthDown,
		HealthFQDNChecking, HealthFQDNUp, HealthFQDNUpNoAddr, HealthFQDNDown,
	)
}

func words[S ~string](values ...S) []string {
	list := make([]string, len(values))
	for i, value := range values {
		list[i] = string(value)
	}
	return list
}

// readState takes apart session and state, which mix intent with health.
func readState(raw props) (State, Health) {
	switch health := Health(raw.text("state")); {
	case health == "user-down":
		return ForcedOffline, HealthDown
	case raw.text("session") == "user-disabled":
		return Disabled, health
	default:
		return Enabled, health
	}
}

func (s State) put(body props) {
	switch s {
	case Enabled:
		body["session"], body["state"] = "user-enabled", "user-up"
	case Disabled:
		body["session"], body["state"] = "user-disabled", "user-up"
	case ForcedOffline:
		body["session"], body["state"] = "user-disabled", "user-down"
	}
}

// checkKnown is for the enumerations that are our own, so that the device cannot
// know a newer value.
func checkKnown[S interface {
	~string
	Values() []string
}](field string, value S) error {
	if value != "" && !slices.Contains(value.Values(), string(value)) {
		return reconcile.Invalid(field, "%q is not one of %s", string(value), strings.Join(value.Values(), ", "))
	}
	return nil
}

func isEphemeral(raw props) bool { return raw.text("ephemeral") == "true" }
