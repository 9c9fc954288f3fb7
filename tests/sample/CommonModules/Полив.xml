<?xml version="1.0" encoding="UTF-8"?>
<MetaDataObject xmlns="http://v8.1c.ru/8.3/MDClasses" xmlns:v8="http://v8.1c.ru/8.1/data/core" version="2.20">
	<CommonModule uuid="455e55e2-4ad3-5815-bd57-5b5534c04013">
		<Properties>
			<Name>Полив</Name>
			<Synonym><v8:item><v8:lang>ru</v8:lang><v8:content>Полив</v8:content></v8:item></Synonym>
			<Global>false</Global>
			<Server>true</Server>
			<ServerCall>false</ServerCall>
		</Properties>
	</CommonModule>
</MetaDataObject>
