package simulator_test

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/simulator"
)

func TestASavedConfigurationReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{"a\né", "a\r\né", "\xef\xbb\xbfa\r\né", "\xff\xfea\x00\r\x00\n\x00\xe9\x00"} {
		text, err := simulator.Saved{Reader: strings.NewReader(saved)}.Text()
		require.NoError(t, err)
		assert.Equal(t, "a\né", text)
	}
}

func TestWhatIsNoSavedConfigurationIsRefused(t *testing.T) {
	_, err := simulator.Saved{Name: "endless", Reader: rand.Reader}.Text()
	assert.EqualError(t, err, "endless: it is larger than 32 MiB")
	_, err = simulator.Saved{Name: "backup.ucs", Reader: strings.NewReader("\x1f\x8b\x08\x00")}.Text()
	assert.ErrorContains(t, err, "backup.ucs: it is not text")
}
