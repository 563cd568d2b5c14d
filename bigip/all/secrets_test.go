package all_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/bigip"
	"github.com/trueup/trueup/bigip/all"
	"github.com/trueup/trueup/bigip/internal/resource"
	"github.com/trueup/trueup/internal/vendordata"
)

func TestTheAreasSecretPropertiesAreListed(t *testing.T) {
	assert.Equal(t, vendordata.AreaSecrets(bigip.SchemaWith(all.Kinds()...), "f5", "custom", "upload"), strings.Fields(resource.AreaSecretProperties))
}
