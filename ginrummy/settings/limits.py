"""What one visitor may ask of the site. Each is set by its name with GINRUMMY_ before it."""

from ginrummy.environment import count

CHAT_LINES_PER_MINUTE = count("GINRUMMY_CHAT_LINES_PER_MINUTE", 20)
REFUSALS_PER_MINUTE = count("GINRUMMY_REFUSALS_PER_MINUTE", 100)
TABLES_PER_PLAYER = count("GINRUMMY_TABLES_PER_PLAYER", 50)
BLOCKS_PER_PLAYER = count("GINRUMMY_BLOCKS_PER_PLAYER", 500)
REGULARS_PER_PLAYER = count("GINRUMMY_REGULARS_PER_PLAYER", 100)
CHALLENGES_PER_HOUR = count("GINRUMMY_CHALLENGES_PER_HOUR", 20)  # that were not accepted
LOOK_UPS_PER_MINUTE = count("GINRUMMY_LOOK_UPS_PER_MINUTE", 30)  # of players, by name
DEVICES_PER_PLAYER = count("GINRUMMY_DEVICES_PER_PLAYER", 10)  # that take notices
SOCKETS_PER_PLAYER = count("GINRUMMY_SOCKETS_PER_PLAYER", 60)
SOCKETS_PER_ADDRESS = count("GINRUMMY_SOCKETS_PER_ADDRESS", 1000)  # of visitors with no name
SPECTATORS_PER_TABLE = count("GINRUMMY_SPECTATORS_PER_TABLE", 500)
SOCKET_MESSAGE_KB = count("GINRUMMY_SOCKET_MESSAGE_KB", 8)
JSON_DEPTH = count("GINRUMMY_JSON_DEPTH", 16)
SIGN_UPS_PER_HOUR = count("GINRUMMY_SIGN_UPS_PER_HOUR", 200)  # guests too, from one address
REQUEST_BODY_KB = count("GINRUMMY_REQUEST_BODY_KB", 64)
UPLOAD_KB = count("GINRUMMY_UPLOAD_KB", 1024)
LOGO_KB = count("GINRUMMY_LOGO_KB", 4096)
UPLOADS_PER_MINUTE = count("GINRUMMY_UPLOADS_PER_MINUTE", 60)  # from one address
QUEUE_SECONDS = count("GINRUMMY_QUEUE_SECONDS", 10)  # that a request may be expected to wait
REQUEST_SECONDS = count("GINRUMMY_REQUEST_SECONDS", 30)  # to send the headers, and again the body
UNREAD_KB = count("GINRUMMY_UNREAD_KB", 1024)  # sent to one connection, which has not read it

# Django's own limits give way to those above, and no upload is written to disk.
DATA_UPLOAD_MAX_MEMORY_SIZE = (max(UPLOAD_KB, LOGO_KB) + REQUEST_BODY_KB) * 1024
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE
