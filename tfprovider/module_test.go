package tfprovider_test

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportersOfTheRootModuleCompileNoneOfThis(t *testing.T) {
	requirements, err := exec.CommandContext(t.Context(), "go", "-C", "..", "mod", "edit", "-json").Output()
	require.NoError(t, err)
	require.Contains(t, string(requirements), "resty")
	assert.NotContains(t, string(requirements), "hashicorp")
	assert.NotContains(t, string(requirements), "tfprovider")
}
