package all_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/trueup/trueup/netscaler"
	"github.com/trueup/trueup/netscaler/all"
	"github.com/trueup/trueup/netscaler/internal/resource"
	"github.com/trueup/trueup/reconcile"
)

func TestTheAreasSecretKeysAreListed(t *testing.T) {
	wireName := regexp.MustCompile(`(?:^|,)name=(\w+)|$`)
	secret := map[string]bool{}
	var collect func([]reconcile.Field)
	collect = func(fields []reconcile.Field) {
		for _, f := range fields {
			if collect(f.Fields); f.Secret && f.Tag.Get("nitro") != "-" {
				secret[cmp.Or(wireName.FindStringSubmatch(f.Tag.Get("nitro"))[1], f.Name)] = true
			}
		}
	}
	for _, kind := range netscaler.SchemaWith(all.Kinds()...).Kinds()[len(netscaler.Schema().Kinds()):] {
		collect(kind.Fields())
	}
	assert.Equal(t, strings.Join(slices.Sorted(maps.Keys(secret)), " "), strings.Join(strings.Fields(resource.AreaSecretKeys), " "))
}
