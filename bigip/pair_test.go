package bigip_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/bigiptest"
	"github.com/trueup/trueup/reconcile"
	"github.com/trueup/trueup/transport"
)

// newPairLab has the first unit as its sim.
func newPairLab(t *testing.T, options bigiptest.Options, configure func(*bigip.Config)) (*lab, *bigiptest.Pair) {
	t.Helper()
	skipIfShort(t)
	pair, err := bigiptest.StartPair(options)
	require.NoError(t, err)
	t.Cleanup(pair.Close)
	l := &lab{t: t, sim: pair.Units[0], Reconciler: reconcile.Reconciler{Owner: "shop"}}
	return l.reconnect(func(c *bigip.Config) {
		*c = pair.Config()
		configure(c)
	}), pair
}

func TestClientFromTheEnvironmentFindsTheActiveUnitAndSyncs(t *testing.T) {
	l, pair := newPairLab(t, bigiptest.Options{}, func(*bigip.Config) {})
	pair.Failover()
	for _, variable := range pair.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	l.reconnect(func(c *bigip.Config) { *c = bigip.ConfigFromEnv() }).sync(poolOf("web"))
	assert.Empty(t, pair.Units[0].Writes())
	assert.Contains(t, pair.Units[0].Snapshot(), "ltm/pool/Common/web")
	assert.True(t, pair.Units[0].Synced() && pair.Units[1].Synced())
}

func TestCredentialsComeFromACallback(t *testing.T) {
	password := "outdated"
	l := newLabWith(t, bigiptest.Options{}, func(c *bigip.Config) {
		c.Username, c.Password = "", ""
		c.Credentials = func(context.Context) (transport.Credentials, error) {
			return transport.Credentials{Username: bigiptest.DefaultUsername, Password: password}, nil
		}
	})
	_, err := l.Plan(t.Context(), objects{poolOf("web")})
	require.ErrorIs(t, err, reconcile.ErrUnauthorized)
	password = bigiptest.DefaultPassword
	l.sync(poolOf("web"))
}
