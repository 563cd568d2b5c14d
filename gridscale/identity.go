package gridscale

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/reconcile"
)

// identify has to do without a project's UUID, which the API does not tell. The public
// network stands for the installation, and the project's name or its token for the rest.
func (c *cloud) identify(ctx context.Context) (reconcile.Device, error) {
	networks, err := c.List(ctx, nil, kindNetwork)
	if err != nil {
		return reconcile.Device{}, err
	}
	token, err := c.Token(ctx)
	if err != nil {
		return reconcile.Device{}, err
	}
	device, digest := reconcile.Device{Name: c.project}, sha256.New()
	_, _ = io.WriteString(digest, cmp.Or(c.project, token))
	for _, network := range networks {
		if network["public_net"] == true {
			_, _ = fmt.Fprintln(digest, "", api.UUID(network), codec.TextAt(network, "create_time"))
			device.Name = cmp.Or(device.Name, codec.TextAt(network, "location_name"))
		}
	}
	device.ID = fmt.Sprintf("%x", digest.Sum(nil)[:8])
	return device, nil
}
