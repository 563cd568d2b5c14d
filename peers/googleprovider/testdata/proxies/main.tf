# A database behind a TCP proxy, by its endpoints; and a bucket beside a serverless group.

resource "google_compute_disk" "data" {
  name = "data"
  size = 50
  type = "pd-ssd"
}

resource "google_compute_instance" "db" {
  name         = "db"
  machine_type = "e2-medium"
  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }
  attached_disk {
    source = google_compute_disk.data.id
  }
  network_interface {
    network = "default"
  }
}

resource "google_compute_network_endpoint_group" "db" {
  name         = "db"
  network      = "default"
  subnetwork   = "default"
  default_port = 5432
}

resource "google_compute_network_endpoint" "db" {
  network_endpoint_group = google_compute_network_endpoint_group.db.name
  instance               = google_compute_instance.db.name
  ip_address             = google_compute_instance.db.network_interface[0].network_ip
  port                   = 5432
}

resource "google_compute_health_check" "db" {
  name = "db"
  tcp_health_check {
    port = 5432
  }
}

resource "google_compute_backend_service" "db" {
  name          = "db"
  protocol      = "TCP"
  health_checks = [google_compute_health_check.db.id]
  backend {
    group                        = google_compute_network_endpoint_group.db.id
    balancing_mode               = "CONNECTION"
    max_connections_per_endpoint = 100
  }
}

resource "google_compute_target_tcp_proxy" "db" {
  name            = "db"
  backend_service = google_compute_backend_service.db.id
  proxy_header    = "PROXY_V1"
}

resource "google_compute_global_forwarding_rule" "db" {
  name       = "db"
  port_range = "5432"
  target     = google_compute_target_tcp_proxy.db.id
}

resource "google_compute_region_network_endpoint_group" "api" {
  name   = "api"
  region = "us-central1"
  cloud_run {
    service = "api"
  }
}

resource "google_compute_backend_bucket" "static" {
  name        = "static"
  bucket_name = "shop-static"
  enable_cdn  = true
}
