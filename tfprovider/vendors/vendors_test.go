package vendors

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/tfprovider"
)

func TestEachVendorHasItsDescriptions(t *testing.T) {
	for kind, v := range map[string]tfprovider.Vendor{"servicegroup": NetScaler(), "pool": BIGIP(), "targetPool": GCE(), "storage": Gridscale()} {
		assert.NotEmpty(t, v.Describe(kind, ""), kind)
	}
}

func TestAnAddressInTheConfigurationHidesThoseOfTheEnvironment(t *testing.T) {
	url, urls := appliance{URLs: []string{"https://a", "https://b"}}.addresses("https://other", nil)
	assert.Empty(t, url)
	assert.Equal(t, []string{"https://a", "https://b"}, urls)
}
