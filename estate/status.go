package estate

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/trueup/trueup/reconcile"
)

// DeviceStatus is how the objects of one device are doing.
type DeviceStatus struct {
	Device  *Device
	Objects []reconcile.Status
	// Err is why the device could not be read.
	Err error
}

// MarshalJSON gives the device's name, and its objects or else the error.
func (s DeviceStatus) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Device  string             `json:"device"`
		Objects []reconcile.Status `json:"objects,omitzero"`
		Error   string             `json:"error,omitempty"`
	}{s.Device.Name, s.Objects, errorText(s.Err)})
}

// Status is [reconcile.Reconciler.Status] on each of devices, in their order. It is
// about the objects of the owners, or of any owner if none is named.
func (r Runner) Status(ctx context.Context, devices []*Device, owners []string, options reconcile.StatusOptions) []DeviceStatus {
	if len(owners) == 0 {
		owners = []string{""}
	}
	statuses := make([]DeviceStatus, len(devices))
	run := r.start()
	run.eachDevice(ctx, devices, func(device *Device, client Client, err error) {
		status := DeviceStatus{Device: device, Err: err}
		if err == nil {
			status.Objects, status.Err = statusOf(ctx, client, owners, options)
		}
		run.note(status.Err)
		statuses[slices.Index(devices, device)] = status
	})
	return statuses
}

func statusOf(ctx context.Context, client Client, owners []string, options reconcile.StatusOptions) ([]reconcile.Status, error) {
	all, listed := []reconcile.Status{}, map[reconcile.ID]bool{}
	for _, owner := range owners {
		objects, err := reconcile.Reconciler{Target: client, Owner: owner}.Status(ctx, options)
		if err != nil {
			return nil, err
		}
		for _, object := range objects {
			if id := (reconcile.ID{Kind: object.Kind, Key: object.Key}); !listed[id] {
				all, listed[id] = append(all, object), true
			}
		}
	}
	return all, nil
}
