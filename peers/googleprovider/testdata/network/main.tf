# A private network that reaches the internet through NAT on a fixed address.

resource "google_compute_network" "private" {
  name                    = "private"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  network       = google_compute_network.private.id
  ip_cidr_range = "10.20.0.0/24"
}

resource "google_compute_address" "egress" {
  name = "egress"
}

resource "google_compute_router" "private" {
  name    = "private"
  network = google_compute_network.private.id
  bgp {
    asn = 4200000001
  }
}

resource "google_compute_router_nat" "egress" {
  name                               = "egress"
  router                             = google_compute_router.private.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.egress.self_link]
  source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
  subnetwork {
    name                    = google_compute_subnetwork.apps.id
    source_ip_ranges_to_nat = ["ALL_IP_RANGES"]
  }
  log_config {
    enable = true
    filter = "ERRORS_ONLY"
  }
}

resource "google_compute_route" "apis" {
  name             = "apis"
  network          = google_compute_network.private.id
  dest_range       = "199.36.153.8/30"
  next_hop_gateway = "default-internet-gateway"
  priority         = 100
  tags             = ["apps"]
}
