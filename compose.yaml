services:
  sobremesa:
    build: .
    restart: unless-stopped
    # So that its links have this computer's address, and each visitor keeps their own.
    network_mode: host
    environment:
      SOBREMESA_PORT: 8080
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
