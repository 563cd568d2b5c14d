package all_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/internal/vendordata"
	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/internal/resource"
)

func TestTheAreasSecretKeysAreListed(t *testing.T) {
	assert.Equal(t, vendordata.AreaSecrets(netscaler.SchemaWith(all.Kinds()...), "nitro"), strings.Fields(resource.AreaSecretKeys))
}
