// Package reconciletest checks a target, from this module or any other, against
// the promises that package reconcile makes for it:
//
//  1. After a successful apply, the next plan is empty and writes nothing.
//  2. Cut the run before or after any request, or lose any reply: a rerun reaches
//     the same end, with no duplicate and no orphan.
//  3. The order of the desired list, of set fields and of the device's replies
//     changes nothing.
//  4. Nothing foreign is changed, and an update changes no field that we do not
//     manage.
//  5. A mutable field never causes a replace, and no update tries to change an
//     immutable one.
//  6. A secret appears in no output.
//  7. With unlisted fields reset, going back to an earlier list restores the device,
//     and so does an undo, wherever it is cut. See [Reversal].
//
// Say how to start a device and what to ask of it, and call [TestTarget]:
//
//	func start() (reconciletest.Device, error) {
//		sim := netscalertest.NewServer()
//		return reconciletest.Device{
//			Connect: func(wire *reconciletest.Wire) (reconcile.Target, error) {
//				config := sim.Config()
//				config.Transport.HTTPClient = wire.HTTPClient()
//				config.Transport.Logger = wire.Logger()
//				return netscaler.NewClient(config)
//			},
//			Snapshot: sim.Snapshot,
//			Writes:   func() int { return len(sim.Writes()) },
//			Shuffle:  sim.ShuffleReplies,
//			Settle:   sim.ExpireLogins,
//			Close:    sim.Close,
//		}, nil
//	}
//
//	err := reconciletest.TestTarget(t.Context(), reconciletest.Contract{
//		Start:   start,
//		Secrets: []string{netscalertest.DefaultPassword},
//		Scenarios: []reconciletest.Scenario{{
//			Name: "a monitor changes type",
//			Steps: []reconciletest.Step{
//				{Desired: []reconcile.Object{tcp, group}},
//				{Desired: []reconcile.Object{http, group},
//					Allow: reconcile.Downtime, Replaces: []reconcile.ID{http.ObjectID()}},
//			},
//		}},
//	})
//
// [Device.Foreign] and [Device.Tamper] give promise 4 something to protect.
//
// # Cost
//
// A scenario is played about twice for each request of its longest apply, so many
// short steps cost less than one big one. Give the client and the driver retry
// delays of a microsecond. To play the same scenarios on many variants of a
// device, lower [Contract.Faults].
package reconciletest
